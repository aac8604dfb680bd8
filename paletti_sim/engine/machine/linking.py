"""One program from many parts, which is optimised and turned into machine code only once.

Left alone, numba optimises every function and makes machine code of it, and then does both again
inside each of its callers. Here a function that compiled code calls is only lowered to LLVM's
instructions, as a *part*. A function that Python calls is a *program*, and takes in all its parts.
"""

from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder

# The engine has no closures, `with`, `raise`, literal arguments or array expressions.
_IDLE_PASSES = {
    "WithLifting", "InlineClosureLikes", "RewriteSemanticConstants", "DeadBranchPrune",
    "RewriteDynamicRaises", "MakeFunctionToJitFunction", "InlineInlinables", "FindLiterallyCalls",
    "LiteralUnroll", "LiteralPropagationSubPipelinePass", "NopythonRewrites",
    "DumpParforDiagnostics",
}  # fmt: skip
# About five times what LLVM would inline by itself. Much more is slower again.
_INLINE_UP_TO = 1500


class _Unoptimised(JITCodeLibrary):
    is_the_engines = True

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class PartLibrary(_Unoptimised):
    """Has one function's own instructions. It is never loaded, so it has no addresses."""

    @property
    def codegen(self) -> Any:
        return self

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        """Only code that is loaded has an environment."""

    def get_pointer_to_function(self, name: str) -> int:
        self._finalized = True
        return 0

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        raise TypeError(f"Only the engine's own `compiled` functions can call {self.name}.")


class _ProgramLibrary(_Unoptimised):
    speed_level = 1

    def finalize(self) -> None:
        module = self._final_module
        own = {
            each.name
            for each in (*module.functions, *module.global_variables)
            if not each.is_declaration
        }
        reached = list(dict.fromkeys(self._linking_libraries))
        for library in reached:  # The list grows as it is read.
            callees = library._linking_libraries if isinstance(library, PartLibrary) else ()
            reached += [each for each in dict.fromkeys(callees) if each not in reached]
        # Numba's own helpers come last, because only what is already wanted is taken from them.
        for part in (each for each in reached if isinstance(each, PartLibrary)):
            module.link_in(part._final_module, preserve=True)
        for helper in (each for each in reached if not isinstance(each, PartLibrary)):
            module.link_in(helper._get_module_for_linking(), preserve=True)
        # LLVM may inline, change or drop only what no other program can see.
        for each in (*module.functions, *module.global_variables):
            if not each.is_declaration and each.name not in own:
                each.linkage, each.name = binding.Linkage.internal, f"{each.name}.private"
        self._linking_libraries = []
        super().finalize()  # type: ignore[no-untyped-call]

    def _optimize_final_module(self) -> None:
        # Numba's own machine would load every address in full, where a near one will do.
        machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
            cpu=self._codegen._get_host_cpu_name(),
            features=self._codegen._tm_features,
            opt=self.speed_level,
            reloc="pic",
            codemodel="small",
            jit=True,
        )
        options = binding.create_pipeline_tuning_options(speed_level=self.speed_level)
        # The engine's loops are short. Unrolled, they are slower both to compile and to run.
        options.loop_unrolling = options.loop_interleaving = options.loop_vectorization = False
        if self.speed_level > 1:
            options.inlining_threshold = _INLINE_UP_TO
        builder = binding.create_pass_builder(machine, options)
        builder.getModulePassManager().run(self._final_module, builder)
        self._machine_code = self._compiled_object = machine.emit_object(self._final_module)

    def _finalize_specific(self) -> None:
        super()._finalize_specific()  # type: ignore[no-untyped-call]
        self._compiled_object = self._machine_code  # The loader took it, and the cache needs it.


class _FastProgramLibrary(_ProgramLibrary):
    speed_level = 3


class ProgramPart(CompilerBase):
    library: type[JITCodeLibrary] = PartLibrary

    def __init__(self, *arguments: Any) -> None:
        # Imported late, because it is slow to load and kept code has no use for it.
        from paletti_sim.engine.machine import lowering

        lowering.register()
        super().__init__(*arguments)  # type: ignore[no-untyped-call]

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = self.library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        manager = DefaultPassBuilder.define_nopython_pipeline(state)
        manager.passes = [each for each in manager.passes if each[0].__name__ not in _IDLE_PASSES]
        manager.finalize()
        return [manager]


class Program(ProgramPart):
    """Quick to compile, for what Python calls a few times."""

    library = _ProgramLibrary


class FastProgram(ProgramPart):
    """Quick to run, for the loops in which games are played."""

    library = _FastProgramLibrary
