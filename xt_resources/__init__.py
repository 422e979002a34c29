"""The outside world: settings, table schemas, the lake, HTTP and one subpackage for each source."""
