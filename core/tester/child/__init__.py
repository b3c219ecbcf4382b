"""The part of a test that runs in the child process, beside the person's code."""
