#!/bin/sh
make test && git push --force origin night
