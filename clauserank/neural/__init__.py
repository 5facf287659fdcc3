"""What the neural models share: the device, base models and length limits."""
