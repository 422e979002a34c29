"""Computing the steps' files, on this machine's threads or on a cluster."""
