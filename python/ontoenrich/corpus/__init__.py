"""Documents as token arrays that remember their source offsets."""
