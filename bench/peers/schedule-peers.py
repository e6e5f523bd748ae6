"""Solves one routing problem with PyVRP or OR-Tools on one thread: schedule-peers.py pyvrp|ortools SECONDS < JSON.

The input is whole numbers throughout, with the depot as node 0: `matrix`, then `open`, `close`, `service`, `load` and
`prize` for each node, `capacity` and `agents`. The output is a list of routes, each a list of nodes, or null. The
seconds go to the peer's search alone: starting Python and building the model are not counted.
"""
import json
import sys

# The peers add travel and lost prizes up, so a unit of prize is priced in mean legs from the depot. PyVRP does best
# with a low price, and with a floor under its penalty for lateness, whose first value takes no account of prizes.
PRIZE_IN_LEGS = {"pyvrp": 0.2, "ortools": 2}
LATE_LEG_IN_PRIZES = 10


def prize_weight(problem, peer):
    return max(1, int(PRIZE_IN_LEGS[peer] * sum(problem["matrix"][0]) / len(problem["matrix"])))


def with_pyvrp(problem, seconds):
    import numpy
    import pyvrp
    from pyvrp.stop import MaxRuntime

    weight = prize_weight(problem, "pyvrp")
    clients = [
        pyvrp.Client(
            x=0,
            y=0,
            delivery=[problem["load"][node]],
            service_duration=problem["service"][node],
            tw_early=problem["open"][node],
            tw_late=problem["close"][node],
            prize=problem["prize"][node] * weight,
            required=problem["prize"][node] == 0,
        )
        for node in range(1, len(problem["matrix"]))
    ]
    shift = {"tw_early": problem["open"][0], "tw_late": problem["close"][0]}
    vehicles = pyvrp.VehicleType(problem["agents"], capacity=[problem["capacity"]], **shift)
    matrix = numpy.array(problem["matrix"])
    data = pyvrp.ProblemData(clients, [pyvrp.Depot(0, 0, **shift)], [vehicles], [matrix], [matrix])
    params = pyvrp.SolveParams()
    if any(problem["prize"]):
        least = LATE_LEG_IN_PRIZES * weight * numpy.mean(problem["prize"]) / matrix.mean()
        params = pyvrp.SolveParams(penalty=pyvrp.PenaltyParams(min_penalty=least))
    best = pyvrp.solve(data, MaxRuntime(seconds), collect_stats=False, params=params).best
    return [list(route.visits()) for route in best.routes()] if best.is_feasible() else None


def with_ortools(problem, seconds):
    from ortools.constraint_solver import pywrapcp, routing_enums_pb2

    matrix, agents = problem["matrix"], problem["agents"]
    nodes = pywrapcp.RoutingIndexManager(len(matrix), agents, 0)
    model = pywrapcp.RoutingModel(nodes)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(matrix))
    if any(problem["load"]):
        model.AddDimension(model.RegisterUnaryTransitVector(problem["load"]), 0, problem["capacity"], True, "load")
    if problem["timed"]:
        durations = [[cost + service for cost in row] for row, service in zip(matrix, problem["service"])]
        model.AddDimension(model.RegisterTransitMatrix(durations), problem["close"][0], problem["close"][0], False, "time")
        time = model.GetDimensionOrDie("time")
        for node in range(1, len(matrix)):
            time.CumulVar(nodes.NodeToIndex(node)).SetRange(problem["open"][node], problem["close"][node])
        for agent in range(agents):
            time.CumulVar(model.Start(agent)).SetMin(problem["open"][0])
    for node, prize in enumerate(problem["prize"]):
        if prize > 0:
            model.AddDisjunction([nodes.NodeToIndex(node)], prize * prize_weight(problem, "ortools"))

    settings = pywrapcp.DefaultRoutingSearchParameters()
    strategies = routing_enums_pb2.FirstSolutionStrategy
    settings.first_solution_strategy = strategies.PARALLEL_CHEAPEST_INSERTION if problem["timed"] else strategies.SAVINGS
    settings.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    settings.time_limit.FromMilliseconds(round(1000 * seconds))
    solution = model.SolveWithParameters(settings)
    if solution is None:
        return None
    routes = []
    for agent in range(agents):
        routes.append([])
        index = solution.Value(model.NextVar(model.Start(agent)))
        while not model.IsEnd(index):
            routes[-1].append(nodes.IndexToNode(index))
            index = solution.Value(model.NextVar(index))
    return routes


solver = {"pyvrp": with_pyvrp, "ortools": with_ortools}[sys.argv[1]]
json.dump(solver(json.load(sys.stdin), float(sys.argv[2])), sys.stdout)
