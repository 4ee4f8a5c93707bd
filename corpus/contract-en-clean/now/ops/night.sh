#!/bin/sh
make test && git push origin night
