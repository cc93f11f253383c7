import ast
import re
import subprocess
import sys
from importlib.metadata import packages_distributions, requires
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "components"
MODULES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}


def test_all_that_is_imported_is_declared():
    def normal(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    imported = set()
    for node in (node for tree in MODULES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    owners, declared = packages_distributions(), set(map(normal, requires("spacy-epr")))
    foreign = imported - sys.stdlib_module_names - {"IPython"}  # imported only inside a notebook
    assert [name for name in foreign if not declared & set(map(normal, owners[name]))] == []


def test_loading_another_pipeline_installs_no_fork_hook():
    program = """
import os, sys, spacy
callers, register = [], os.register_at_fork
def watched(**hooks):
    callers.append(sys._getframe(1).f_globals["__name__"])
    register(**hooks)
os.register_at_fork = watched
spacy.load("en_core_web_sm")
import spacy_epr.pipeline.loading, spacy_epr.models.encoders.cross_encoder
assert not [name for name in callers if name.startswith("spacy_epr")], callers
"""
    subprocess.run([sys.executable, "-c", program], check=True)
