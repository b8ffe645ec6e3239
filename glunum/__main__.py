import sys

from glunum.cli.main import main

sys.exit(main())
