"""What users ask. Each question takes a `Database` and a `Request`, returns an `Answer`, and prints nothing.

The command line, the plots, the report and the Python API only render these. Nothing slow is imported until needed.
"""
