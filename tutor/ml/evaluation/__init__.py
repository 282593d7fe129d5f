"""Ways to judge any model in any world."""
