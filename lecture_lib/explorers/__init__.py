"""The lessons' explorers: a base class, and a module for each, with the drawing only it uses."""
