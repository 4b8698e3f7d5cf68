"""The pages of gyms and promoters: the public ones, their managers', and those of the people on a roster."""
