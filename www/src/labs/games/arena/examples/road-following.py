# Following a road. The driver has no map: only five sensors
# that see where the road ends. Try moving the road's points.

arena.add(Road(
    [(0, 0), (30, 0), (52, 16), (48, 42), (22, 46),
     (6, 66), (24, 88), (60, 80), (88, 92), (112, 70),
     (104, 40)],
    width=9, smooth=True,
))
arena.add(Goal(106, 46, 9, 3, angle=-18))
for x, y in [(40, -4), (47, 0), (54, 6), (59, 14)]:
    arena.add(Cone(x, y))

ahead = car.add_sensor(angle=0, range=30, sees="road")
left = [car.add_sensor(a, sees="road") for a in (25, 60)]
right = [car.add_sensor(-a, sees="road") for a in (25, 60)]


def room(sensors):
    return sum(sensor.distance for sensor in sensors)


def driver():
    while ahead.distance > 5:
        # Steer toward the side with more road.
        total = room(left) + room(right) + 0.01
        car.steering = 1.6 * (room(left) - room(right)) / total
        # Go as fast as the view ahead allows.
        car.throttle = ahead.distance / 26
        yield
    yield from stop()


arena.drive(driver())
