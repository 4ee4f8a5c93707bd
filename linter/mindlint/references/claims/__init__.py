"""What an agent file says of the project's names and values: symbols, commands, skills, versions and counts."""
