fn evaluate() { -points[me] }
