"""The Python tools that Erie is measured against."""
