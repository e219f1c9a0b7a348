# Libraries that the mesh and map readers link.
