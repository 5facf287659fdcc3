"""One module for each layout, with a function `read(bundle, reading)`."""
