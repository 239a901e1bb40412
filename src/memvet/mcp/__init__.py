"""The MCP door. No tool lets the agent decide."""
