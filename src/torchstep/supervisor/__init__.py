"""The one program that runs beside the user's code, in the user's own Python.

Apart from `packing`, these files are copied into pods. So they use only the standard library of
Python 3.7, and import each other by relative names.
"""
