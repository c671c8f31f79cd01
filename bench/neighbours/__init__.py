"""What one game can do to a bystander in another: `python -m bench.neighbours [SCENE ...]`. Linux only."""
