seed-db:
	python seed.py
