"""The language of scripts and formulas, in four stages: parse, check, run and describe. It imports no Django."""
