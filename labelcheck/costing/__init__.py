"""What checking costs: the model bill, and the people's time around it."""
