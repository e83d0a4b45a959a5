"""The readers that call a language model, and their path to a provider."""
