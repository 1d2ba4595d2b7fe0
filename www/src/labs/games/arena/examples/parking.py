# Parking. The driver creeps along until its sensor finds an empty bay,
# then backs in. Turn off "Script drives" to try it yourself.

BAY = 3.4
EMPTY = 5  # Try another bay.

arena.view_height = 26
arena.add(Road([(-10, 0), (40, 0)], width=22))
arena.add(Wall(-4, -10.2, 34, -10.2))


class ParkedCar(Entity):
    polygon = [(-1.8, -0.9), (1.7, -0.9), (2, -0.6), (2, 0.6),
               (1.7, 0.9), (-1.8, 0.9), (-2, 0.7), (-2, -0.7)]

    def draw(self):
        pen.polygon(self.polygon, self.color)
        pen.polygon([(1, -0.6), (1, 0.6), (0.4, 0.72), (-1.4, 0.62),
                     (-1.4, -0.62), (0.4, -0.72)], "black")
        pen.rectangle(-0.3, 0, 1.3, 1.15, self.color)

    def on_collision(self, other):
        arena.lose("You scratched the paint")


for bay in range(9):
    x = bay * BAY
    pen.line([(x - BAY / 2, -4), (x - BAY / 2, -9.6)], "white")
    if bay == EMPTY:
        arena.add(Goal(x, -6.9, BAY - 0.2, 5.6, park=True))
    else:
        arena.add(ParkedCar(x, -6.8, 90, color=["red", "teal", "yellow", "grey"][bay % 4]))

right = car.add_sensor(angle=-90, range=8)
behind = car.add_sensor(angle=180, range=8)


def find_bay():
    """Drives past a gap that is wide enough, and returns the x of its middle."""
    car.throttle = 0.2
    while True:
        yield from wait_until(lambda: right.entity is None)
        gap_starts = car.x
        yield from wait_until(lambda: right.entity is not None)
        if car.x - gap_starts > 4:
            return (gap_starts + car.x) / 2


def back_in(x):
    car.throttle = 0.1
    yield from wait_until(lambda: car.x > x + 4.4)
    yield from stop()

    car.steering = -1
    yield from wait(0.3)
    car.throttle = -0.3
    yield from wait_until(lambda: car.angle > 70)
    while behind.distance > 1.1:
        car.steering = (car.angle - 90) / 10  # Straighten up. In reverse, steering works the other way.
        yield
    yield from stop()


def driver():
    x = yield from find_bay()
    print(f"There is room at x = {x:.1f}")
    yield from back_in(x)


arena.drive(driver())
