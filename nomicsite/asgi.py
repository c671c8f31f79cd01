"""What `nomicsite serve` runs in each web process."""

import sys
from importlib import import_module

from nomicsite import wsgi

# A thread gives up the interpreter at every query and every row, and waits this long to have it back from a busy one.
# At Python's usual 5 ms, one costly request makes every other page fifty times slower.
sys.setswitchinterval(0.0001)

# It can be imported only once Django has been set up.
application = import_module("nomicsite.server.front").Front(wsgi.application)
