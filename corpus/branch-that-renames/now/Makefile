fill-db:
	python seed.py
