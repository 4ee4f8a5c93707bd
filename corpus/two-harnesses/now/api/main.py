PORTS = ["Brest"]
