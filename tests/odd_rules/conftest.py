import sys
from pathlib import Path

# On the path, so that worker processes can import the pool too.
sys.path.insert(0, str(Path(__file__).parent))
