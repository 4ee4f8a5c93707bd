TIEU_DE = "Ho\u00e1 \u0111\u01a1n"
