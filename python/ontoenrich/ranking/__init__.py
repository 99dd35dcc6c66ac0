"""Named features, the learners that weigh them, and the weights that ship."""
