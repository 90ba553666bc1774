import math

Points = list[tuple[float, float]]


def k_means_step(points: Points, centres: Points) -> Points:
    clusters: list[Points] = [[] for _ in centres]
    for point in points:
        distances = [math.dist(point, c) for c in centres]
        nearest = distances.index(min(distances))
        clusters[nearest].append(point)

    new_centres = []
    for cluster in clusters:
        x = sum(x for x, _ in cluster) / len(cluster)
        y = sum(y for _, y in cluster) / len(cluster)
        new_centres.append((x, y))
    return new_centres
