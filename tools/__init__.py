"""What builds the files that the course ships: its notebooks, and its trained models."""
