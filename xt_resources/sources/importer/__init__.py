"""The one importer. A provider offers copies of matches, and this places, compares, stores and reports them."""
