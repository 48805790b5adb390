"""Run an answer, on either side of the process boundary between it and the grader.

    in the grader's process                 in the answer's process
    client          sends requests          worker           reads requests from a pipe
    worker_process  a channel to a worker   runner           serves one request
    in_process      a channel without one   invocation       calls the function
                                            isolation        contains its side effects
                                            call_tracer      detects forbidden calls
                                            local_imports    resolves the student's modules
                                            watchdog         enforces the time limits
                                            resource_limits  enforces the memory limit
                                            experiments      runs edited copies
                                            value_tracer     records their values

Only the JSON data of `protocol` and `serialization` crosses the boundary.
"""
