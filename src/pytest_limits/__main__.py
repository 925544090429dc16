import os
import sys

if __name__ == "__main__":
    # `python -m` puts the working directory first on the path. Nothing there may be imported.
    if sys.path[:1] == [os.getcwd()]:
        del sys.path[0]
    from pytest_limits.cli import program

    program()
