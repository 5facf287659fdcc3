"""What the model families share: the training loop, devices, batching and int8 export."""
