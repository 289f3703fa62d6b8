"""Files whose rows were watched for a time: who started when, and how and when it ended."""
