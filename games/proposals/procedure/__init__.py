"""The values that proposals carry, and the other proposals that they depend on."""
