"""The functions behind `paletti_sim.__all__`. Import them from there, as these modules may move."""
