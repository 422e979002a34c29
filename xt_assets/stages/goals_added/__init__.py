"""Goals added: every action valued by how it changes the goals to come, for and against."""
