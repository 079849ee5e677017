"""Hand the package facts in settings.ini to setuptools."""

from configparser import ConfigParser

from setuptools import setup

parser = ConfigParser(default_section="")
parser.read("settings.ini", encoding="utf-8")
settings = parser["DEFAULT"]

setup(
    author=settings["author"],
    license=settings["license"],
    keywords=settings["keywords"].split(),
    install_requires=settings["requirements"].split(),
    extras_require={name: packages.split() for name, packages in parser["extras"].items()},
    entry_points={"console_scripts": settings["console_scripts"].split()},
)
