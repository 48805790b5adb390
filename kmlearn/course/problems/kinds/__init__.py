"""The generators of problems, one module for each topic. `registry` lists them."""
