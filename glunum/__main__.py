import sys

from glunum.cli import main

sys.exit(main())
