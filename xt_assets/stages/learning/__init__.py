"""What the fitted models share: samples, classifiers and held-out scores."""
