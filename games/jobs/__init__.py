"""The pages and routes that show a job's progress, and cancel it. The machinery is in `engine/jobs`."""
