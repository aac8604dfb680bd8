"""The player who makes the turn's main choice by playing its options out."""
