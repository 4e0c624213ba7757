def recursive(n, source, target, spare):
    if n == 0:
        return
    recursive(n - 1, source, spare, target)
    print("Move disk", n, "from", source, "to", target)
    recursive(n - 1, spare, target, source)


def iterative(n):
    tasks = [(n, "A", "C", "B", False)]
    while tasks:
        disks, source, target, spare, largest_only = tasks.pop()
        if largest_only or disks == 1:
            print("Move disk", disks, "from", source, "to", target)
        else:
            tasks.append((disks - 1, spare, target, source, False))
            tasks.append((disks, source, target, spare, True))
            tasks.append((disks - 1, source, spare, target, False))


if __name__ == "__main__":
    disks = int(input("How many disks? "))
    print("By recursion:")
    recursive(disks, "A", "C", "B")
    print("By a loop:")
    iterative(disks)
