"""Train, evaluate and publish models that find evidence inside contracts."""
