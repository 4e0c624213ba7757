n = int(input("How many disks? "))
pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
pairs = ["AC", "AB", "BC"] if n % 2 == 1 else ["AB", "AC", "BC"]

for k in range(2**n - 1):
    source, target = pairs[k % 3]
    if not pegs[source] or (pegs[target] and pegs[target][-1] < pegs[source][-1]):
        source, target = target, source
    disk = pegs[source].pop()
    pegs[target].append(disk)
    print("Move disk", disk, "from", source, "to", target)
