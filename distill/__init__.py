"""Knowledge distillation, from data to an exported model."""
