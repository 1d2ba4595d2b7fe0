# A maze with a sentry. The driver searches the map for a way out,
# and times its dash across the sentry's beat.
import math

MAP = [
    "###########",
    "#S..#.....#",
    "###.#.###.#",
    "#.......#.#",
    "#.###.#.#.#",
    "#...#.#..G#",
    "###########",
]
CELL = 8
arena.view_height = 48


def center(cell):
    return cell[0] * CELL, -cell[1] * CELL


class Sentry(Entity):
    """Our own entity. It paces across the way, spinning, and stops for a while if you sound the horn."""

    polygon = [(2.4, 0), (0.7, 0.7), (0, 2.4), (-0.7, 0.7), (-2.4, 0), (-0.7, -0.7), (0, -2.4), (0.7, -0.7)]
    clock = 0
    startled_until = 0

    def update(self, dt):
        if arena.time >= self.startled_until:
            self.clock += dt
            self.y = -3 * CELL + 2 * CELL * math.sin(self.clock * 0.6)
            self.angle += 120 * dt

    def draw(self):
        pen.polygon(self.polygon, "red" if arena.time >= self.startled_until else "grey")
        pen.circle(0, 0, 0.5, "white")

    def on_collision(self, other):
        if other is car:
            arena.lose("The sentry got you")

    def on_event(self, name, data):
        if name == "horn":
            self.startled_until = arena.time + 2


cells = {(x, y): mark for y, row in enumerate(MAP) for x, mark in enumerate(row)}
for cell, mark in cells.items():
    if mark == "#":
        arena.add(Box(*center(cell), CELL, CELL, mass=None, color="body"))
    elif mark == "S":
        start = cell
    elif mark == "G":
        goal = cell

car.place(*center(start))
arena.add(Goal(*center(goal)))
sentry = arena.add(Sentry(5 * CELL, -3 * CELL))
eyes = [car.add_sensor(angle, range=12) for angle in (-20, 0, 20)]


def shortest_way():
    """Breadth-first search: extend every route by one cell, until one reaches the goal."""
    routes, seen = [[start]], {start}
    while routes[0][-1] != goal:
        route = routes.pop(0)
        x, y = route[-1]
        for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if cells[cell] != "#" and cell not in seen:
                seen.add(cell)
                routes.append(route + [cell])
    return routes[0]


def drive_to(x, y):
    while car.distance_to(x, y) > 5.5:
        pen.circle(x, y, 0.4, "blue")
        car.steering = car.bearing_to(x, y) / 25
        car.throttle = 0.45 - 0.2 * abs(car.steering)
        car.brake = any(eye.entity is sentry for eye in eyes)
        yield


def driver():
    for cell in shortest_way():
        x, y = center(cell)
        if x == sentry.x:
            # Wait until it has gone well up its beat, and cross behind it.
            yield from stop()
            yield from wait_until(lambda: sentry.y < y - CELL)
            yield from wait_until(lambda: sentry.y > y + 4)
        yield from drive_to(x, y)
    yield from stop()


arena.drive(driver())
