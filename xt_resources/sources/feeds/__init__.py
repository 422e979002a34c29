"""What the licensed feeds share: pairing their files, keeping them, and the mapping from kloppy's model."""
