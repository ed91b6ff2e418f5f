return {one = 1}
