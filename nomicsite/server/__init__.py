"""The processes that `nomicsite serve` runs."""
